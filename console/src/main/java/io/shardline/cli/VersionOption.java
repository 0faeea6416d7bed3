package io.shardline.cli;

import io.shardline.alteration.SeenVersion;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag {@code --if-version}: an optimistic lock on the store's definition. */
final class VersionOption {
  @Option(
      names = "--if-version",
      paramLabel = "N",
      description =
          "Refuse if what this changes is no longer as it was at version N, which 'policy' shows.")
  @Nullable Long version;

  @Nullable SeenVersion seen() {
    return SeenVersion.ifGiven(version, null);
  }
}
