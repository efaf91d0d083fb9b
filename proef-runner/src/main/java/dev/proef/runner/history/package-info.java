/**
 * Run records: reading, ordering, comparing and joining what runs leave behind. It knows the files
 * of a run directory, and nothing of how a run happens.
 */
@NullMarked
package dev.proef.runner.history;

import org.jspecify.annotations.NullMarked;
