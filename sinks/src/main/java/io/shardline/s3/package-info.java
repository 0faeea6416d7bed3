/** Stores on S3 and its like, through the AWS SDK. */
@NullMarked
package io.shardline.s3;

import org.jspecify.annotations.NullMarked;
