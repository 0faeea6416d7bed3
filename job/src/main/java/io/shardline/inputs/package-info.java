/** Files as input: finding them, knowing them by their content, and reading them in chunks. */
@NullMarked
package io.shardline.inputs;

import org.jspecify.annotations.NullMarked;
