package elekto.tools.mcp.http;

import java.util.List;
import java.util.Set;

/**
 * An authorization server whose tokens are trusted.
 *
 * @param url its identifier, below which it publishes its OpenID configuration
 * @param names what its tokens may have as {@code iss}
 * @param tenants what they may have as {@code tid}; empty for an issuer that is not Entra
 */
public record Issuer(String url, Set<String> names, List<String> tenants) {
  public static final String ENTRA = "https://login.microsoftonline.com";

  public static Issuer oidc(String url, List<String> tenants) {
    String bare = withoutSlash(url);
    return new Issuer(url, Set.of(bare, bare + "/"), tenants);
  }

  /** One tenant, under the names of both its token versions. The keys are every tenant's. */
  public static Issuer entra(String authority, String tenant) {
    String url = authority + "/" + tenant + "/v2.0";
    return new Issuer(url, Set.of(url, "https://sts.windows.net/" + tenant + "/"), List.of(tenant));
  }

  /** True also in a national cloud, whose address the operator gives. */
  boolean isEntra() {
    return !tenants.isEmpty();
  }

  String bareUrl() {
    return withoutSlash(url);
  }

  private static String withoutSlash(String url) {
    return url.endsWith("/") ? url.substring(0, url.length() - 1) : url;
  }
}
