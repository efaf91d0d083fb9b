package dev.proef.runner.junit;

import dev.proef.core.analysis.Phase;
import dev.proef.core.feature.FeatureFile;
import dev.proef.core.feature.Scenario;
import dev.proef.core.text.FileId;
import dev.proef.runner.launch.Validation;
import dev.proef.runner.project.ProefException;
import dev.proef.runner.report.Plain;
import java.io.File;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.FilePosition;
import org.junit.platform.engine.support.descriptor.FileSource;

/** The test tree: suites, their features, and those features' scenarios. */
abstract class TreeNode extends AbstractTestDescriptor {
  private final Type type;

  private TreeNode(UniqueId id, String name, @Nullable TestSource source, Type type) {
    super(id, readable(name), source);
    this.type = type;
  }

  @Override
  public Type getType() {
    return type;
  }

  /** JUnit refuses a blank name, which Gherkin allows. */
  private static String readable(String name) {
    String line = Plain.line(name);
    return line.isBlank() ? "(unnamed)" : line;
  }

  /** A suite. One that does not load has a single test, which fails with the reason. */
  static final class Suite extends TreeNode {
    private @Nullable Validation validation;

    Suite(UniqueId id, String name, @Nullable TestSource source, SuiteSettings settings) {
      super(id, name, source, Type.CONTAINER);
      try {
        validation = settings.load();
        addFeatures(validation);
        if (getChildren().isEmpty()) {
          validation = null;
          throw ProefException.user("the suite has no scenarios");
        }
      } catch (RuntimeException refusal) {
        addChild(new Misconfigured(id, refusal));
      }
    }

    Optional<Validation> validation() {
      return Optional.ofNullable(validation);
    }

    private void addFeatures(Validation checked) {
      for (FeatureFile feature : checked.snapshot().features(Phase.MAIN)) {
        FileId id = feature.source().id();
        if (checked.snapshot().phaseOf(id) == Phase.MAIN && !feature.scenarios().isEmpty()) {
          addChild(
              new Feature(
                  getUniqueId().append("feature", id.path()),
                  feature,
                  checked.files().names().path(id).toFile()));
        }
      }
    }
  }

  static final class Misconfigured extends TreeNode {
    final RuntimeException refusal;

    Misconfigured(UniqueId suite, RuntimeException refusal) {
      super(suite.append("config", "proef::config"), "proef::config", null, Type.TEST);
      this.refusal = refusal;
    }

    /** No tag filter may remove it, or a broken suite would pass for an empty selection. */
    @Override
    public void removeFromHierarchy() {}
  }

  static final class Feature extends TreeNode {
    Feature(UniqueId id, FeatureFile feature, File file) {
      super(id, feature.source().id().path(), FileSource.from(file), Type.CONTAINER);
      for (Scenario scenario : feature.scenarios()) {
        int line = feature.source().line(scenario.location().span().start()) + 1;
        // The quotes keep the segment from being blank.
        UniqueId own = id.append("scenario", '"' + scenario.name() + '"');
        addChild(new Case(own, scenario, FileSource.from(file, FilePosition.from(line))));
      }
    }
  }

  static final class Case extends TreeNode {
    final Scenario scenario;

    Case(UniqueId id, Scenario scenario, FileSource source) {
      super(id, scenario.name(), source, Type.TEST);
      this.scenario = scenario;
    }

    /** Tags that hold a character of JUnit's tag expressions are left out. */
    @Override
    public Set<TestTag> getTags() {
      return scenario.tags().stream()
          .filter(TestTag::isValid)
          .map(TestTag::create)
          .collect(Collectors.toCollection(LinkedHashSet::new));
    }
  }
}
