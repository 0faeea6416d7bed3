package io.shardline.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** A real folder, for a test to override the one operation that it watches or breaks. */
public class TestFolder extends LocalStorage {
  public TestFolder(Path folder) {
    super(folder);
  }

  public static UncheckedIOException outage() {
    return new UncheckedIOException(new IOException("the disk is away"));
  }
}
