package io.shardline.formats;

import io.shardline.failure.RefusedException;
import java.util.List;
import java.util.Optional;

/** Settles the dialect of text, logfmt, container and W3C logs. */
final class LineDialects {
  private LineDialects() {}

  /** The one that the user named, or that the first lines cannot be mistaken in; else empty. */
  static Optional<Dialect> detect(String name, byte[] head, List<Frame> lines, FormatRules rules) {
    Format format = rules.format();
    if (format == null && !lines.isEmpty()) {
      if (new ContainerLog(Format.CRI).tryRead(lines.get(0).textIn(head)) != null) {
        return Optional.of(Dialect.of(Format.CRI, rules));
      } else if (rules.recordStart() != null) {
        throw new RefusedException(
            name + " is no CRI log, so --record-start needs --format text or --format docker.");
      }
      return W3cParser.detect(head, lines, rules);
    } else if (format == null || !format.isLog()) {
      return Optional.empty();
    } else if (FormatAdvice.isPlainlyNotText(head, lines)) {
      throw FormatAdvice.refusal(name, head, lines);
    } else if (format != Format.W3C || lines.isEmpty()) {
      return Optional.of(Dialect.of(format, rules));
    }
    return Optional.of(
        W3cParser.detect(head, lines, rules)
            .orElseThrow(
                () -> new RefusedException(name + " has no #Fields line above its entries.")));
  }
}
