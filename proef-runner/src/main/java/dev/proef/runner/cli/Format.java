package dev.proef.runner.cli;

/** What {@code --format} takes where JSON is the only choice. */
enum Format {
  JSON
}
