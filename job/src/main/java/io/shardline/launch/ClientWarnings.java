package io.shardline.launch;

import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Warns whoever submits a job or a SQL statement. Flink has no channel for that, and its clients
 * log to a file that few read, so a warning also goes to standard error.
 */
public final class ClientWarnings {
  private static final Logger LOG = LoggerFactory.getLogger(ClientWarnings.class);

  private ClientWarnings() {}

  public static void print(List<String> warnings) {
    for (String warning : warnings) {
      LOG.warn("{}", printable(warning));
      System.err.println(printable(warning));
    }
  }

  /** Replaces control characters, because a message may quote input. */
  static String printable(String message) {
    return message.replaceAll("\\p{Cc}", "?");
  }
}
