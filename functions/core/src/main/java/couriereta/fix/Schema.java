package couriereta.fix;

/**
 * The form that a fix came in.
 *
 * @param label the history's {@code source_schema}
 * @param lat what the payload calls it; like the other names, for a rejection's detail
 */
public record Schema(
        String label, String lat, String lon, String speed, double kmhPerSpeedUnit, String accuracy, String battery) {}
