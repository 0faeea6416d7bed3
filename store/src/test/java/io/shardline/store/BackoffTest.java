package io.shardline.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardline.storage.TestFolder;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BackoffTest extends StoreFixture {
  @Test
  void pausesGrowToASecondAndEnd() {
    List<Long> pauses = new ArrayList<>();
    Backoff backoff = new Backoff("spans", pauses::add);
    for (int attempt = 1; attempt < Backoff.MAX_ATTEMPTS; attempt++) {
      backoff.pause();
    }

    assertThatThrownBy(backoff::pause)
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContainingAll("spans", "100 times");
    assertThat(pauses.subList(0, 4)).allMatch(millis -> millis < 8);
    assertThat(pauses).allMatch(millis -> millis < 1000).anyMatch(millis -> millis > 500);
  }

  @Test
  void aCommitThatKeepsLosingCanBeInterrupted() {
    filled(1);
    Store store =
        open(
            new TestFolder(folder) {
              private int attempts;

              @Override
              public boolean createIfAbsent(String path, byte[] content) {
                if (++attempts == 3) {
                  Thread.currentThread().interrupt();
                }
                return false;
              }
            });

    assertThatThrownBy(() -> store.append(rows("loser", 1, 0, 1)))
        .hasMessageContainingAll("Cannot commit", "interrupted");
    assertThat(Thread.interrupted()).isTrue();
  }
}
