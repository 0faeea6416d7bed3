package io.shardline.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.junit.jupiter.api.Test;

/** What Flink keeps on the heap for an embedded job must not pile up over days. */
class LongRunTest {
  @Test
  void fewTimersOfHeartbeatsWaitAtOnce() {
    try (JobHost host =
        JobHost.embedded(FlinkOptions.DEFAULTS, JobHost.Mode.STREAMING, note -> {})) {
      ReadableConfig options = host.flink().getConfiguration();

      assertThat(
              options
                  .get(HeartbeatManagerOptions.HEARTBEAT_TIMEOUT)
                  .dividedBy(options.get(HeartbeatManagerOptions.HEARTBEAT_INTERVAL)))
          .isLessThan(1000);
    }
  }

  @Test
  void aYoungJobIsAskedAtOnceAndAnOldOneTwiceAMinute() {
    assertThat(RunningJob.nextReportAfter(Duration.ofSeconds(100))).hasMillis(100_100);
    assertThat(RunningJob.nextReportAfter(Duration.ofDays(9)))
        .isEqualTo(Duration.ofDays(9).plusSeconds(30));
  }
}
