package io.shardline.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardline.failure.RefusedException;
import java.io.IOException;
import java.io.SyncFailedException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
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

  @Test
  void aFolderThatCannotBeSyncedFailsTheWrite() {
    storage().createIfAbsent("log/0", new byte[0]);
    // It lets the staged file through, and fails once the link is there.
    Storage failing =
        new LocalStorage(
            folder,
            synced -> {
              if (Files.exists(folder.resolve("log/1"))) {
                throw new IOException("Input/output error");
              }
            });

    assertThatThrownBy(() -> failing.createIfAbsent("log/1", new byte[0]))
        .hasCauseInstanceOf(SyncFailedException.class)
        .hasMessageContaining("Input/output error");
    assertThat(storage().list("log")).containsExactly("0", "1");
  }

  @Test
  void aFailureBeforeTheLinkIsKnownToHaveWrittenNothing() {
    storage().createIfAbsent("log", new byte[0]);

    assertThatThrownBy(() -> storage().createIfAbsent("log/0", new byte[0]))
        .hasCauseInstanceOf(NotWrittenException.class);
  }

  @Test
  void aFailedReplacementLeavesNoTemporaryFile() {
    storage().createIfAbsent("log/hint/in-the-way", new byte[0]);

    assertThatThrownBy(() -> storage().replace("log/hint", new byte[0]))
        .isInstanceOf(UncheckedIOException.class);
    assertThat(storage().list("log")).containsExactly("hint");
  }
}
