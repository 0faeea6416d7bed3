package io.shardline.cli;

import io.shardline.alteration.Alteration;
import io.shardline.definition.Event;
import io.shardline.launch.SettingsOptions;
import io.shardline.listing.EventText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "alter",
    description = "Add or widen columns, or change a store's settings.",
    sortOptions = false,
    footer = {
      "%nExample:",
      "  shardline alter spans --column http.status:BIGINT",
      "  shardline alter spans --column duration_ms:DOUBLE"
    })
final class AlterCommand extends StoreCommand {
  /** An event, with the store's version after the whole change. */
  public record Change(String event, String details, long version, @Nullable Long doomedRows) {}

  @Mixin SettingsOptions settings;

  @Mixin VersionOption version;

  @Option(
      names = "--dry-run",
      description =
          "Show the change, and how many rows a new --ttl would remove, without making it.")
  boolean dryRun;

  @Override
  public Integer call() {
    Alteration alteration =
        new Alteration(existingStore(), settings.request()::alteration, version.seen());
    Alteration.Outcome outcome = dryRun ? alteration.preview() : alteration.commit();
    if (outcome.events().isEmpty()) {
      note("The store is like that already.");
    } else if (dryRun) {
      note("This is a dry run, so nothing was changed.");
    }
    outcome.notes().forEach(this::note);
    warnAbout(outcome.definition());
    // A dry run shows the version that it saw, for the --if-version of the real one.
    long shown = outcome.definition().version() - (dryRun ? outcome.events().size() : 0);
    List<Change> changes = new ArrayList<>();
    for (Event event : outcome.events()) {
      EventText text = EventText.of(event);
      Long doomed = event instanceof Event.SettingsChanged ? outcome.doomedRows() : null;
      changes.add(new Change(text.event(), text.details(), shown, doomed));
    }
    print(Change.class, changes);
    return ExitStatus.DONE;
  }
}
