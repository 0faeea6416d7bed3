package io.shardline.ingest;

import io.shardline.failure.UnknownOutcomeException;
import io.shardline.flink.Destination;
import io.shardline.log.WriterStamp;
import io.shardline.pipeline.RunCounter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.client.JobExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Flink job of a run, from its submission to its end. */
final class RunningJob {
  private static final Logger LOG = LoggerFactory.getLogger(RunningJob.class);

  private static final Duration LONGEST_BETWEEN_REPORTS = Duration.ofSeconds(30);

  private final JobClient client;
  private final CompletableFuture<JobExecutionResult> result;
  private final @Nullable Destination destination;
  private final IngestListener listener;
  private final @Nullable RunWarnings warnings;
  private final OptionalLong bytes;
  private final long startNanos = System.nanoTime();
  private Duration ageAtNextReport = Duration.ZERO;
  private List<String> reportedNotes = List.of();

  RunningJob(
      JobClient client,
      @Nullable Destination destination,
      OptionalLong bytes,
      IngestListener listener) {
    this.client = client;
    this.result = client.getJobExecutionResult();
    this.destination = destination;
    this.listener = listener;
    this.warnings = destination == null ? null : new RunWarnings(destination, listener);
    this.bytes = bytes;
  }

  /** Waits for the end, and returns the accumulators. */
  Map<String, Object> await(CompletableFuture<?> stop, TempCheckpointFolder checkpoints)
      throws InterruptedException {
    boolean streaming = destination != null && destination.streaming();
    try {
      CompletableFuture<?> endOrStop = CompletableFuture.anyOf(result, stop);
      while (!completesSoon(endOrStop) || !result.isDone()) {
        if (stop.isDone()) {
          if (!streaming) {
            throw new InterruptedException();
          }
          commitAndStop(checkpoints);
        } else if (streaming || listener.wantsProgress()) {
          reportIfDue();
        }
      }
      Map<String, Object> accumulators = result.get().getAllAccumulatorResults();
      report(accumulators);

      if (warnings != null) {
        warnings.atEnd(accumulators);
      }
      return accumulators;
    } catch (InterruptedException e) {
      ask(client::cancel);
      ask(() -> result);
      listener.note(
          destination == null
              ? "Stopped; the target may have a part of the rows."
              : discardFiles(e)
                  ? "Stopped; nothing was committed."
                  : "Stopped; the same command again takes whatever was not committed.");
      throw e;
    } catch (ExecutionException e) {
      RuntimeException failure = JobFailures.of(e);
      discardFiles(failure);
      throw failure;
    }
  }

  /** Stops with a savepoint, only to force a last commit. The caller retries if that fails. */
  private void commitAndStop(TempCheckpointFolder checkpoints) throws InterruptedException {
    ask(() -> client.stopWithSavepoint(false, checkpoints.uri(), SavepointFormatType.CANONICAL));
    completesSoon(result);
  }

  private void reportIfDue() throws InterruptedException {
    Duration age = Duration.ofNanos(System.nanoTime() - startNanos);
    if (age.compareTo(ageAtNextReport) >= 0) {
      ageAtNextReport = nextReportAfter(age);
      Optional<Map<String, Object>> accumulators = ask(client::getAccumulators);
      accumulators.ifPresent(this::report);
      if (warnings != null) {
        accumulators.ifPresent(counts -> warnings.soFar(counts, age));
      }
    }
  }

  /** Backs off as the job ages, because Flink's embedded client leaks a little on each poll. */
  static Duration nextReportAfter(Duration age) {
    return age.plus(ObjectUtils.min(age.dividedBy(1000), LONGEST_BETWEEN_REPORTS));
  }

  private void report(Map<String, Object> accumulators) {
    List<String> notes = RunCounter.notesIn(accumulators);
    notes.stream().distinct().filter(note -> !reportedNotes.contains(note)).forEach(listener::note);
    reportedNotes = notes.isEmpty() ? reportedNotes : notes;
    if (listener.wantsProgress()) {
      listener.progress(RunCounter.BYTES.in(accumulators), bytes, RunCounter.ROWS.in(accumulators));
    }
  }

  /** Deletes a failed bounded run's files if that is safe. Leftovers are harmless. */
  private boolean discardFiles(Exception failure) {

    try {
      return destination != null
          && !destination.streaming()
          && hasSurelyEnded()
          && destination.store().discard(WriterStamp.once(destination.run()));
    } catch (UncheckedIOException e) {
      failure.addSuppressed(e);
      return false;
    }
  }

  /** Whether Flink has reported that all tasks have stopped, with no commit of unknown outcome. */
  private boolean hasSurelyEnded() {
    return result
        .handle((done, failure) -> failure == null || isSure(JobFailures.causes(failure)))
        .getNow(false);
  }

  private static boolean isSure(List<Throwable> causes) {
    return causes.stream().anyMatch(JobExecutionException.class::isInstance)
        && causes.stream().noneMatch(UnknownOutcomeException.class::isInstance);
  }

  private static boolean completesSoon(CompletableFuture<?> future) throws InterruptedException {
    try {
      future.get(Environments.REPORT_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      // The caller reads the outcome from the future.
    }
    return future.isDone();
  }

  /** Calls the job client. Empty on failure: an embedded cluster shuts down when its job ends. */
  private <T> Optional<T> ask(Supplier<CompletableFuture<T>> question) throws InterruptedException {
    try {
      CompletableFuture<T> answer = question.get();
      while (!completesSoon(answer)) {
        if (result.isDone()) {
          return Optional.empty();
        }
      }
      return Optional.ofNullable(answer.get());
    } catch (ExecutionException | IllegalStateException e) {
      LOG.debug("The job did not answer", e);
      return Optional.empty();
    }
  }
}
