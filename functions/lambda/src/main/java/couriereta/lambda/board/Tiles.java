package couriereta.lambda.board;

/** Leaflet's address template, and the credit that the map shows for it. */
public record Tiles(String url, String attribution) {
    public static final Tiles OPEN_STREET_MAP =
            new Tiles("https://tile.openstreetmap.org/{z}/{x}/{y}.png", "© OpenStreetMap contributors");

    /** The host is all that goes into the content security policy, so it may hold nothing else. */
    public static final String TEMPLATE =
            "(?=.*\\{z})(?=.*\\{x})(?=.*\\{y})(https?://(?:\\{s})?[\\w.-]+(?::\\d+)?)[/?]\\S*";

    /** As a content security policy names it. */
    String source() {
        return url.replaceFirst(TEMPLATE, "$1").replaceFirst("\\{s}[\\w-]*", "*");
    }
}
