package io.shardline.benchmarks;

import java.util.Locale;
import java.util.Map;

/** Panels of bars, two beside each other, as SVG. The first bar of each stands out. */
final class Chart {
  private static final int PANEL_WIDTH = 420;
  private static final int PANEL_HEIGHT = 180;
  private static final int LABEL_WIDTH = 120;
  private static final int LONGEST_BAR = 230;
  private static final int ROW_HEIGHT = 22;

  private final StringBuilder shapes = new StringBuilder();
  private int panels;

  void addPanel(String title, Map<String, Double> values, String format) {
    int left = panels % 2 * PANEL_WIDTH + 12;
    int top = panels++ / 2 * PANEL_HEIGHT + 24;
    add(
        String.format(
            Locale.ROOT, "<text x='%d' y='%d' font-weight='bold'>%s</text>", left, top, title));
    double greatest = values.values().stream().max(Double::compare).orElse(1.0);
    int y = top;
    for (Map.Entry<String, Double> bar : values.entrySet()) {
      long length = Math.max(1, Math.round(LONGEST_BAR * bar.getValue() / greatest));
      String colour = y == top ? "#1f6feb" : "#9aa4b2";
      y += ROW_HEIGHT;
      add(String.format(Locale.ROOT, "<text x='%d' y='%d'>%s</text>", left, y, bar.getKey()));
      add(
          String.format(
              Locale.ROOT,
              "<rect x='%d' y='%d' width='%d' height='14' fill='%s'/>",
              left + LABEL_WIDTH,
              y - 12,
              length,
              colour));
      add(
          String.format(
              Locale.ROOT,
              "<text x='%d' y='%d'>%s</text>",
              left + LABEL_WIDTH + length + 6,
              y,
              String.format(Locale.ROOT, format, bar.getValue())));
    }
  }

  String toSvg() {
    return String.format(
        Locale.ROOT,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'"
            + " font-size='13'>%n<rect width='100%%' height='100%%' fill='white'/>%n%s</svg>%n",
        2 * PANEL_WIDTH,
        (panels + 1) / 2 * PANEL_HEIGHT,
        shapes);
  }

  private void add(String shape) {
    shapes.append(shape).append('\n');
  }
}
