package couriereta.lambda.board;

import java.net.URI;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The page's content security policy: its own files, and no other host than the map's and the sign-in's. */
public final class PagePolicy {
    /**
     * For an issuer whose hosts are not known yet: only its discovery document names its token endpoint. The page reads
     * that, and narrows the policy to it before it asks for a token.
     */
    public static final String ANY_HTTPS_ORIGIN = "https:";

    private PagePolicy() {}

    public static String of(@Nullable Tiles tiles, Collection<String> signInOrigins) {
        return String.join(
                "; ",
                "default-src 'none'",
                "script-src 'self'",
                "style-src 'self'",
                "img-src 'self' data:" + (tiles == null ? "" : " " + tiles.source()),
                ("connect-src 'self' " + String.join(" ", signInOrigins)).strip(),
                "base-uri 'none'",
                "form-action 'none'",
                "frame-ancestors 'none'");
    }

    public static String originOf(URI address) {
        return address.getScheme() + "://" + address.getRawAuthority();
    }
}
