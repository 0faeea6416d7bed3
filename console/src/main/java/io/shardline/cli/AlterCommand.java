package io.shardline.cli;

import io.shardline.launch.SettingsOptions;
import io.shardline.listing.EventText;
import io.shardline.metadata.Event;
import io.shardline.store.Store;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "alter",
    description = "Add columns, or change a store's settings.",
    sortOptions = false,
    footer = {"%nExample:", "  shardline alter spans --column http.status:BIGINT"})
final class AlterCommand extends StoreCommand {
  @Mixin SettingsOptions settings;

  @Override
  public Integer call() {
    Store store = Store.at(location);
    List<Event> events = store.change(settings.request()::alteration);
    if (events.isEmpty()) {
      terminal().note("The store is like that already.");
    }
    store.snapshot().definition().warnings().forEach(terminal()::note);
    print(EventText.class, events.stream().map(EventText::of).toList());
    return ExitStatus.DONE;
  }
}
