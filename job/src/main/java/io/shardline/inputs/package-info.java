/**
 * Files, pipes and the inbox as input, and the chunks in which all inputs reach the routers. Files
 * are identified by their content.
 */
@API(status = API.Status.INTERNAL)
@NullMarked
package io.shardline.inputs;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
