/** The commands. They parse arguments and print results, and have no rule of their own. */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.cli;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
