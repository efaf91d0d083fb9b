package dev.proef.cli.command;

import static dev.proef.core.event.Labels.count;

import dev.proef.core.importing.write.ImportPlan;
import dev.proef.core.importing.write.Naming;
import dev.proef.core.text.LongQuotes;
import dev.proef.runner.project.ProefCommand;
import dev.proef.runner.project.Project;
import java.nio.file.Path;
import java.util.List;

/** Says what an import wrote, what it left out, and what to do next. */
record ImportSummary(Invocation invocation, Path directory) {
  void print(ImportPlan plan, int files) {
    if (files == 0) {
      say("nothing is new: the project has all " + count(plan.known(), "request"));
    } else {
      say(
          "imported "
              + count(plan.requests(), "request")
              + " and "
              + count(plan.scenarios(), "scenario")
              + ", in "
              + count(files, "file")
              + (directory.toString().isEmpty() ? "" : " under " + directory));
      if (plan.known() > 0) {
        say("  the project had " + count(plan.known(), "request") + " already");
      }
      plan.skipped()
          .forEach(
              (tag, n) ->
                  say("  " + count(n, "scenario") + " will not run until you remove " + tag));
    }
    if (!plan.leftOut().isEmpty()) {
      say("");
      say("not imported:");
      plan.leftOut()
          .forEach(it -> say("  " + it.at() + ": " + LongQuotes.cut(Naming.oneLine(it.what()))));
    }
    if (files > 0) {
      printNext(plan);
    }
  }

  private void printNext(ImportPlan plan) {
    ProefCommand there = invocation.commandsIn(directory);
    say("");
    if (!plan.laterSecrets().isEmpty()) {
      say(
          "other requests need these secrets, which `proef secret set NAME` stores: "
              + String.join(", ", plan.laterSecrets()));
      say("");
    }
    say("next:");
    if (!plan.unset().isEmpty()) {
      say(
          "  in "
              + directory.resolve(Project.CONFIG_NAME)
              + ", replace "
              + ImportPlan.UNSET
              + " in "
              + String.join(", ", plan.unset()));
    }
    plan.needed().forEach(it -> say("  " + there.line("secret", List.of("set", it))));
    List<String> profile =
        plan.profiles().isEmpty()
            ? List.of()
            : List.of("--env", plan.profiles().size() == 1 ? plan.profiles().get(0) : "NAME");
    say(
        "  "
            + there.line("test", profile)
            + (plan.profiles().size() > 1
                ? "   # one of " + String.join(", ", plan.profiles())
                : ""));
  }

  private void say(String line) {
    invocation.say(line);
  }
}
