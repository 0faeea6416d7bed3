package io.shardline.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.shardline.failure.RefusedException;
import io.shardline.storage.Storage;
import io.shardline.storage.StorageContract;
import io.shardline.store.Store;
import io.shardline.testing.S3Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

@EnabledIf(
    value = "io.shardline.testing.S3Server#isInstalled",
    disabledReason = S3Server.NOT_INSTALLED)
class S3StorageTest extends StorageContract {
  private static S3Server server;

  private final Storage storage = Storage.at(server.newLocation());

  @BeforeAll
  static void startServer(@TempDir Path folder) throws IOException {
    server = S3Server.start(folder);
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @Override
  protected Storage storage() {
    return storage;
  }

  @Test
  void requestsRunTogetherUpToTheLimitAndNoneStartsAfterAFailure() {
    List<Integer> items = IntStream.range(0, 3 * Storage.REQUESTS_AT_ONCE).boxed().toList();
    Phaser round = new Phaser(Storage.REQUESTS_AT_ONCE);
    AtomicInteger started = new AtomicInteger();

    assertThatThrownBy(
            () ->
                storage.together(
                    items,
                    item -> {
                      if (started.incrementAndGet() <= Storage.REQUESTS_AT_ONCE) {
                        round.arriveAndAwaitAdvance();
                      }
                      throw new IllegalStateException("failed");
                    }))
        .hasMessage("failed");

    assertThat(storage.together(items, item -> item)).isEqualTo(items);
    assertThat(started).hasValue(Storage.REQUESTS_AT_ONCE);
  }

  @Test
  void aMissingBucketIsNamed() {
    assertThatThrownBy(() -> Store.at("s3://absent/store").find())
        .hasMessageContainingAll("s3://absent/store", "there is no such bucket.");
  }

  @Test
  void wrongCredentialsAreOneSentenceWithoutThem() {
    System.setProperty("aws.secretAccessKey", "wrong-secret");
    try {
      Throwable failure = catchThrowable(() -> Store.at(server.newLocation()).find());
      assertThat(failure).hasMessageContaining("check the credentials");
      assertThat(ExceptionUtils.getStackTrace(failure))
          .doesNotContain("wrong-secret", S3Server.ACCESS_KEY);
    } finally {
      System.setProperty("aws.secretAccessKey", S3Server.SECRET_KEY);
    }
  }

  @Test
  void credentialsInTheNameAreRefusedWithoutBeingRepeated() {
    assertThatThrownBy(() -> Storage.at("s3://key:secret@bucket/store"))
        .isInstanceOf(RefusedException.class)
        .hasMessageNotContaining("secret");
  }
}
