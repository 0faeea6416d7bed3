package io.shardline.cli;

import io.shardline.definition.Definition;
import io.shardline.failure.RefusedException;
import io.shardline.layout.HashKey;
import io.shardline.listing.RouteRow;
import io.shardline.predicate.Pair;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "route",
    description = "Say where a row with these fields, or with this hash key, goes now.",
    footer = {
      "%nExamples:",
      "  shardline route spans trace_id=4bf92f3577b34da6a3ce929d0e0e4736",
      "  shardline route spans --hash-key 5F"
    })
final class RouteCommand extends StoreCommand {
  @Parameters(index = "1..*", paramLabel = "FIELD=VALUE", description = "The row's fields.")
  List<String> pairs = new ArrayList<>();

  @Option(
      names = "--hash-key",
      paramLabel = "HEX",
      description = "An explicit MD5 key, or a prefix of one.")
  @Nullable String hashKey;

  @Override
  public Integer call() {
    if (pairs.isEmpty() == (hashKey == null)) {
      throw new RefusedException("Give either FIELD=VALUE pairs or --hash-key.");
    }
    List<Pair> fields = pairs.stream().map(Pair::parse).toList();
    Definition definition = existingStore().snapshot().definition();
    Optional<RouteRow> route =
        hashKey != null
            ? Optional.of(RouteRow.ofHashKey(definition, HashKey.parse(hashKey)))
            : RouteRow.ofFields(definition, fields, this::note);
    if (route.isEmpty()) {
      throw new RefusedException(
          "The store has no business key, so such a row may go to any readwrite shard; set one with"
              + " 'shardline policy'.");
    }
    print(RouteRow.class, List.of(route.get()));
    return ExitStatus.DONE;
  }
}
