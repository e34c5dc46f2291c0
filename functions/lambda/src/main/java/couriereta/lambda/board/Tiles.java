package couriereta.lambda.board;

/** Leaflet's address template, and the credit that the map shows for it. */
public record Tiles(String url, String attribution) {
    public static final Tiles OPEN_STREET_MAP =
            new Tiles("https://tile.openstreetmap.org/{z}/{x}/{y}.png", "© OpenStreetMap contributors");

    /** Only the scheme and the host go into the content security policy, so they may hold nothing that would end a directive. */
    public static final String TEMPLATE =
            "(?=.*\\{z})(?=.*\\{x})(?=.*\\{y})(https?:)//(?:[^/@\\s]*@)?([\\w.:{}\\[\\]-]+)([/?]\\S*)?";

    /** As a content security policy names it. */
    String source() {
        String scheme = url.replaceFirst(TEMPLATE, "$1");
        String host = url.replaceFirst(TEMPLATE, "$2");
        // A policy has no way to name an IPv6 address.
        return host.startsWith("[") ? scheme : scheme + "//" + host.replaceFirst(".*}[\\w-]*", "*");
    }
}
