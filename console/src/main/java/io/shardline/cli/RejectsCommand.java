package io.shardline.cli;

import io.shardline.metadata.Snapshot;
import io.shardline.output.RowPrinter;
import io.shardline.row.Text;
import io.shardline.store.Store;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
    name = "rejects",
    description = "List the input that was no record, with its line or offset and the reason.",
    footer = {"%nExample:", "  shardline rejects spans --output json"})
final class RejectsCommand extends StoreCommand {
  @Override
  public Integer call() {
    Store store = Store.at(location);
    Snapshot snapshot = store.snapshot();
    try (RowPrinter printer =
        printer("source", "partition", "position", "reason", "text", "base64")) {
      store.forEachReject(
          snapshot,
          reject ->
              printer.row(
                  reject.source(),
                  reject.partition(),
                  reject.position(),
                  reject.reason(),
                  reject.text().toString(),
                  bytesUnlessText(reject.text())));
    }
    return ExitStatus.DONE;
  }

  /** Bytes that are not UTF-8 cannot be printed verbatim, so they are also given in Base64. */
  private static @Nullable String bytesUnlessText(Text text) {
    return Text.of(text.toString()).equals(text)
        ? null
        : Base64.getEncoder().encodeToString(text.copy().array());
  }
}
