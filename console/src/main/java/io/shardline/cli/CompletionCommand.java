package io.shardline.cli;

import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "completion",
    description = "Print a script that completes commands and options in bash and zsh.",
    footer = {
      "%nExample:",
      "  shardline completion > ~/.shardline.bash && source ~/.shardline.bash"
    })
final class CompletionCommand implements Callable<Integer> {
  @ParentCommand Shardline shardline;

  @Override
  public Integer call() {
    shardline.terminal().println(AutoComplete.bash("shardline", shardline.commandLine()));
    return ExitStatus.DONE;
  }
}
