package io.shardline.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardline.failure.RefusedException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStorageTest extends StorageContract {
  @TempDir Path folder;

  @Override
  protected Storage storage() {
    return Storage.at(folder.toString());
  }

  @Test
  void streamNeverOverwritesAFile() {
    storage().createIfAbsent("file", new byte[] {1});
    assertThatThrownBy(() -> storage().create("file").close())
        .isInstanceOf(UncheckedIOException.class);
    assertThat(storage().read("file").orElseThrow()).containsExactly(1);
  }

  @Test
  void anEmptyFolderCanBeDeleted() {
    storage().createIfAbsent("data/file", new byte[0]);
    storage().delete(List.of("data/file", "data"));
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void fileOrEmptyNameIsRefusedAsAStore() {
    storage().createIfAbsent("app.log", new byte[0]);
    assertThatThrownBy(() -> Storage.at(storage().locate("app.log")))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("is a file");
    assertThatThrownBy(() -> Storage.at(""))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("empty");
  }
}
