package io.shardline.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardline.failure.RefusedException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStorageTest {
  @TempDir Path folder;
  private Storage storage;

  @BeforeEach
  void open() {
    storage = Storage.at(folder.toString());
  }

  @Test
  void exactlyOneOfRacingCreatesWinsAndLeavesOnlyItsFile() throws Exception {
    for (int round = 0; round < 20; round++) {
      String path = "log/" + round + "/file";
      List<Boolean> won =
          Race.among(6, racer -> storage.createIfAbsent(path, new byte[] {(byte) racer}));
      assertThat(won).containsOnlyOnce(true);
      assertThat(storage.read(path).orElseThrow()).containsExactly(won.indexOf(true));
      assertThat(storage.list("log/" + round)).containsExactly("file");
    }
  }

  @Test
  void replaceSwapsTheWholeFile() {
    storage.replace("hint", new byte[] {1, 2, 3});
    storage.replace("hint", new byte[] {4});
    assertThat(storage.read("hint").orElseThrow()).containsExactly(4);
    assertThat(storage.list("")).containsExactly("hint");
  }

  @Test
  void readsExactlyTheRangeOrNamesTheFile() throws IOException {
    try (OutputStream out = storage.create("data/file")) {
      out.write(new byte[] {1, 2, 3, 4});
    }
    assertThat(storage.read("data/file", 1, 2)).containsExactly(2, 3);
    assertThatThrownBy(() -> storage.read("data/file", 3, 2))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContainingAll(storage.locate("data/file"), "ends early");
  }

  @Test
  void streamNeverOverwritesAFile() {
    storage.createIfAbsent("file", new byte[] {1});
    assertThatThrownBy(() -> storage.create("file").close())
        .isInstanceOf(UncheckedIOException.class);
    assertThat(storage.read("file").orElseThrow()).containsExactly(1);
  }

  @Test
  void whatIsMissingReadsAndListsAsNothing() {
    storage.delete("nothing");
    assertThat(storage.read("nothing")).isEmpty();
    assertThat(storage.list("nothing")).isEmpty();
  }

  @Test
  void folderIsDeletedOnlyWhenEmpty() {
    storage.createIfAbsent("data/file", new byte[0]);
    storage.delete("data");
    assertThat(folder.resolve("data/file")).exists();
    storage.delete("data/file");
    storage.delete("data");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void fileOrEmptyNameIsRefusedAsAStore() {
    storage.createIfAbsent("app.log", new byte[0]);
    assertThatThrownBy(() -> Storage.at(storage.locate("app.log")))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("is a file");
    assertThatThrownBy(() -> Storage.at(""))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("empty");
  }
}
