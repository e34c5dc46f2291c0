/** The dispatch board: a read-only page and JSON API over one shared, regularly renewed reading of the tables. */
@NullMarked
package couriereta.board;

import org.jspecify.annotations.NullMarked;
