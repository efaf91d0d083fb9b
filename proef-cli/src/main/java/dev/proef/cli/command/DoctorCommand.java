package dev.proef.cli.command;

import dev.proef.core.event.ExitCode;
import dev.proef.core.event.Labels;
import dev.proef.core.json.JsonBuilder;
import dev.proef.runner.report.SafeText;
import dev.proef.runner.report.Style;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "doctor", description = "Check this machine and this project for what a run needs.")
final class DoctorCommand implements Action {
  @Mixin final JsonOption json = new JsonOption();

  @Override
  public ExitCode run(Invocation invocation) {
    List<DoctorChecks.Finding> findings =
        DoctorChecks.of(invocation.projectAsItIs(), invocation.commands());
    DoctorChecks.Health worst =
        Collections.max(findings.stream().map(DoctorChecks.Finding::health).toList());
    ExitCode code = worst == DoctorChecks.Health.FAIL ? ExitCode.SYSTEM_ERROR : ExitCode.OK;
    String verdict =
        switch (worst) {
          case PASS -> "all is well";
          case WARN -> "proef can run, but see the warnings";
          case FAIL -> "proef cannot run until the failed checks are mended";
        };
    if (json.wanted()) {
      JsonBuilder report =
          JsonBuilder.object()
              .put("status", Labels.of(worst))
              .put("verdict", verdict)
              .put("exit_code", code.number())
              .put("checks", findings.stream().map(DoctorCommand::json));
      invocation.out().println(report.pretty());
    } else {
      print(findings, verdict, new TextPrinter(invocation));
    }
    return code;
  }

  private static JsonBuilder json(DoctorChecks.Finding finding) {
    return JsonBuilder.object()
        .put("section", finding.section())
        .put("name", finding.name())
        .put("status", Labels.of(finding.health()))
        .put("detail", finding.detail());
  }

  private static void print(List<DoctorChecks.Finding> findings, String verdict, TextPrinter out) {
    for (String section :
        findings.stream().map(DoctorChecks.Finding::section).distinct().toList()) {
      out.line(Style.BOLD.paint(section));
      findings.stream()
          .filter(it -> it.section().equals(section))
          .map(
              it ->
                  "  %s %-14s %s"
                      .formatted(mark(it.health()), it.name(), SafeText.line(it.detail())))
          .forEach(out::line);
      out.line("");
    }
    out.line(verdict);
  }

  private static String mark(DoctorChecks.Health health) {
    return switch (health) {
      case PASS -> Style.GREEN.paint("[ok  ]");
      case WARN -> Style.YELLOW.paint("[warn]");
      case FAIL -> Style.RED.paint("[FAIL]");
    };
  }
}
