package couriereta.lambda.firehose;

import couriereta.text.Labelled;

/** A column of a {@link ParquetTable}. */
public interface Column extends Labelled {
    /** The labels are Glue's type names. Records give a timestamp as epoch milliseconds, and leave out what is unknown. */
    enum Type implements Labelled {
        STRING,
        TIMESTAMP,
        DOUBLE,
        BOOLEAN,
        INT,
        BIGINT
    }

    Type type();
}
