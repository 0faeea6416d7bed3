/** The commands. They parse arguments and print results, and have no rule of their own. */
@NullMarked
package io.shardline.cli;

import org.jspecify.annotations.NullMarked;
