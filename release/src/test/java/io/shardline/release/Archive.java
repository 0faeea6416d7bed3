package io.shardline.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The release archive, as users get it. */
final class Archive {
  private static final String NAME = "shardline-" + System.getProperty("release.version");

  private Archive() {}

  /** Returns the folder that it makes in the given one. */
  static Path unpackIn(Path parent) throws IOException, InterruptedException {
    Process tar =
        new ProcessBuilder(
                "tar",
                "-xzf",
                Path.of("target", NAME + ".tar.gz").toString(),
                "-C",
                Files.createDirectories(parent).toString())
            .inheritIO()
            .start();
    assertThat(tar.waitFor()).isZero();
    return parent.resolve(NAME);
  }
}
