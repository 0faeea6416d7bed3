package io.shardline.failure;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions on the kind of a failure and on what it tells the user. */
public final class Failures {
  private Failures() {}

  public static void assertRefused(ThrowingCallable request, String... words) {
    assertThatThrownBy(request).isInstanceOf(RefusedException.class).hasMessageContainingAll(words);
  }

  public static void assertConflict(ThrowingCallable commit, String... words) {
    assertThatThrownBy(commit).isInstanceOf(ConflictException.class).hasMessageContainingAll(words);
  }
}
