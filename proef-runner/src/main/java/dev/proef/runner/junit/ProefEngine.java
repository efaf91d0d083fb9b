package dev.proef.runner.junit;

import dev.proef.runner.project.Environment;
import java.util.Map;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;

/**
 * The engine {@code proef}. It finds nothing unless a class has {@link ProefSuite}, or a
 * configuration parameter or {@code PROEF_HARNESS_SUITE} names a suite.
 */
public final class ProefEngine implements TestEngine {
  private final Environment environment;

  public ProefEngine() {
    this(System.getenv());
  }

  ProefEngine(Map<String, String> environment) {
    this.environment = new Environment(environment);
  }

  @Override
  public String getId() {
    return "proef";
  }

  @Override
  public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
    return new SuiteDiscovery(request, id, environment).tree();
  }

  @Override
  public void execute(ExecutionRequest request) {
    TestDescriptor engine = request.getRootTestDescriptor();
    EngineExecutionListener junit = request.getEngineExecutionListener();
    junit.executionStarted(engine);
    engine.getChildren().forEach(suite -> SuiteRun.execute((TreeNode.Suite) suite, junit));
    junit.executionFinished(engine, TestExecutionResult.successful());
  }
}
