package io.shardline.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardline.failure.RefusedException;
import io.shardline.formats.Decoding;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @ValueSource(strings = {"", "**"})
  void linksThatLoopOrLeadNowhereCostOnlyThemselves(String input) throws IOException {
    List<String> before = find(input);
    Files.createSymbolicLink(root.resolve("may/up"), Path.of(".."));
    Files.createSymbolicLink(root.resolve("self"), Path.of("self"));
    Files.createSymbolicLink(root.resolve("alias"), Path.of("store"));

    assertThat(find(input)).containsAll(before).noneMatch(name -> name.contains("e.csv"));
    assertThat(found(input).problems())
        .contains(
            root + "/may/up leads back to a folder above it, and is passed over.",
            root + "/self is a link that leads to no file, and is passed over.");
  }

  /** Permissions do not stop root, but a path that is too long for the system stops everyone. */
  @Test
  void folderThatCannotBeReadRefusesABoundedRunAndCostsAFollowerOnlyItself() throws IOException {
    int files = find("").size();
    String half = ("x".repeat(250) + "/").repeat(10);
    Path end = Files.createDirectories(root.resolve("deep/" + half));
    Files.createDirectories(root.resolve("deeper/" + half));
    Path moved = Files.move(root.resolve("deeper"), end.resolve("deeper"));
    try {
      assertThatThrownBy(() -> find(""))
          .isInstanceOf(RefusedException.class)
          .hasMessageStartingWith("Cannot read");
      WatchedPaths.Contents watched =
          WatchedPaths.of(List.of(root.toString()), root + "/store", Decoding.DEFAULTS).list();
      assertThat(watched.files()).hasSize(files);
      assertThat(watched.problems()).singleElement().asString().startsWith("Cannot read");
    } finally {
      Files.move(moved, root.resolve("deeper"));
    }
  }

  @Test
  void entriesThatGoDuringTheListingDoNotHideTheOthers() throws Exception {
    List<String> lasting = find("");
    CompletableFuture<Void> churn =
        CompletableFuture.runAsync(
            () -> {
              for (int round = 0; round < 1_000; round++) {
                File made = root.resolve("may/brief-" + round).toFile();
                assertThat(made.mkdir() && made.delete()).isTrue();
              }
            });
    do {
      assertThat(find("")).isEqualTo(lasting);
    } while (!churn.isDone());
    churn.get();
  }

  @Test
  void fileThatGoesAfterTheListingIsNamedAndPassedOver() throws IOException {
    InputFolder folder = new InputFolder(root.resolve("logs"));
    Path gone = folder.write("gone", InputFolder.spans(0, 2));
    folder.write("kept", InputFolder.spans(2, 4));
    FoundFiles found = found("logs");
    Files.delete(gone);

    Runs.Run run =
        new Runs().read(new BoundedFileInput(found, Decoding.DEFAULTS, List.of(), false));

    assertThat(run.taken()).containsExactly(2L, 3L);
    assertThat(run.plan().notes()).singleElement().asString().contains("gone", "passed over");
  }

  @Test
  void standardInputIsCopiedUntilTheFinderIsClosed() {
    InputFile copy;
    try (InputFinder finder = finder()) {
      copy = finder.find(List.of("-"), root.resolve("store")).files().get(0);
      assertThat(copy.path()).hasContent("piped");
    }

    assertThat(copy.source()).isEqualTo("stdin");
    assertThat(copy.alwaysNew()).isTrue();
    assertThat(copy.path()).doesNotExist();
  }

  @Test
  void copyThatCannotBeDeletedDoesNotFailTheRun() throws IOException {
    InputFinder finder = finder();
    Path copy = finder.find(List.of("-"), root.resolve("store")).files().get(0).path();
    Files.delete(copy);
    Path obstacle = Files.createDirectories(copy.resolve("obstacle"));

    assertThatCode(finder::close).doesNotThrowAnyException();

    Files.delete(obstacle);
    Files.delete(copy);
  }

  private InputFinder finder() {
    return new InputFinder(new ByteArrayInputStream("piped".getBytes(UTF_8)));
  }

  private List<String> find(String... inputs) {
    return found(inputs).files().stream()
        .map(file -> root.relativize(file.path()).toString())
        .toList();
  }

  private FoundFiles found(String... inputs) {
    try (InputFinder finder = finder()) {
      return finder.find(
          Stream.of(inputs).map(input -> root + "/" + input).toList(), root.resolve("store"));
    }
  }
}
