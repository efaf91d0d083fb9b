package dev.proef.runner.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.platform.commons.annotation.Testable;

/**
 * Makes an empty class stand for a suite, with a test for each scenario. Build tools look for tests
 * by class, so they need one. Paths are relative to the working directory. What is left empty here
 * comes from the configuration parameter of that name: {@code proef.suite}, {@code proef.config},
 * {@code proef.env} or {@code proef.env-file}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Testable
public @interface ProefSuite {
  /** A feature file or a directory of them, instead of {@code [run] suite}. */
  String value() default "";

  /** The {@code proef.toml} to use, instead of the nearest one. */
  String config() default "";

  /** The profile, instead of {@code PROEF_ENV}. */
  String env() default "";

  /** A file of {@code NAME=value} lines, for variables that the environment lacks. */
  String envFile() default "";
}
