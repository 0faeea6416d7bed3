package io.shardline.http;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.eclipse.jetty.http.HttpFields;
import org.jspecify.annotations.Nullable;

/** What a request asks for, as far as its head tells, and how that kind of request is answered. */
interface Call {
  Permission needs();

  /** Refuses what the head alone rules out. */
  void checkHead();

  int mostBodyBytes();

  Executor executor(Workers workers);

  /** Runs on the call's executor, once the body is whole. */
  CompletableFuture<Reply> answer(Spool body, Gate gate, Capacity capacity);

  Reply refuse(HttpFailure failure);

  /** Null if the reply has no trailers. */
  default @Nullable HttpFields trailersOf(Reply reply) {
    return null;
  }
}
