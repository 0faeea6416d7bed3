package io.shardline.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardline.failure.RefusedException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputFinderTest {
  private final Path root;

  InputFinderTest(@TempDir Path root) throws IOException {
    this.root = root;
    InputFolder folder = new InputFolder(root);
    for (String name :
        List.of(
            "b.csv",
            "a.csv",
            "odd[1].txt",
            ".hidden.csv",
            ".cache/x.csv",
            "may/c.csv.gz",
            "may/deep/d.csv",
            "store/data/e.csv")) {
      folder.write(name, "content");
    }
  }

  @Test
  void folderGivesItsFilesInOrderExceptHiddenOnesAndTheStores() {
    assertThat(find(""))
        .containsExactly("a.csv", "b.csv", "may/c.csv.gz", "may/deep/d.csv", "odd[1].txt");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          *.csv      | a.csv b.csv
          */*.csv*   | may/c.csv.gz
          **/*.csv   | a.csv b.csv may/deep/d.csv
          {a,z}.cs?  | a.csv
          ma*        | may/c.csv.gz may/deep/d.csv
          .h*        | .hidden.csv
          """)
  void globsMatchAsInShells(String glob, String files) {
    assertThat(String.join(" ", find(glob))).isEqualTo(files);
  }

  @Test
  void namedFilesAreTakenInTheirOrderEvenIfHiddenOrLikeGlobs() {
    assertThat(find("odd[1].txt", ".hidden.csv")).containsExactly("odd[1].txt", ".hidden.csv");
  }

  @Test
  void fileNamedSeveralTimesIsFoundOnce() {
    assertThat(find("b.csv", "may/../b.csv", "*.csv")).containsExactly("b.csv", "a.csv");
  }

  @ParameterizedTest
  @CsvSource({
    "missing.csv, There is no file or folder",
    "*.jsonl, No file matches",
    "missing/*.csv, No file matches",
    "[a.csv, neither a file nor a valid glob"
  })
  void inputThatNamesNothingIsRefused(String input, String words) {
    assertThatThrownBy(() -> find("a.csv", input))
        .isInstanceOf(RefusedException.class)
        .hasMessageContainingAll(input, words);
  }

  @Test
  void standardInputIsCopiedUntilTheFinderIsClosed() {
    InputFile copy;
    try (InputFinder finder = finder()) {
      copy = finder.find(List.of("-"), root.resolve("store")).get(0);
      assertThat(copy.path()).hasContent("piped");
    }

    assertThat(copy.source()).isEqualTo("stdin");
    assertThat(copy.alwaysNew()).isTrue();
    assertThat(copy.path()).doesNotExist();
  }

  private InputFinder finder() {
    return new InputFinder(new ByteArrayInputStream("piped".getBytes(UTF_8)));
  }

  private List<String> find(String... inputs) {
    try (InputFinder finder = finder()) {
      return finder
          .find(Stream.of(inputs).map(input -> root + "/" + input).toList(), root.resolve("store"))
          .stream()
          .map(file -> root.relativize(file.path()).toString())
          .toList();
    }
  }
}
