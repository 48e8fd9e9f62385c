package elekto.tools.mcp.http;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.BadJWTException;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.jwt.proc.ExpiredJWTException;
import com.nimbusds.jwt.proc.JWTProcessor;
import jakarta.servlet.http.HttpServletResponse;
import java.text.ParseException;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lets in the bearers of JWTs that a trusted issuer has signed for this server. */
public final class OAuth implements Access {
  private static final String EXPIRED = "The token has expired.";

  private final Map<Issuer, JWTProcessor<SecurityContext>> processors = new LinkedHashMap<>();
  private final @Nullable String scope;

  public OAuth(List<Issuer> issuers, Set<String> audiences, @Nullable String scope) {
    issuers.forEach(issuer -> processors.put(issuer, processorFor(issuer, audiences)));
    this.scope = scope;
  }

  private static JWTProcessor<SecurityContext> processorFor(Issuer issuer, Set<String> audiences) {
    // Public-key algorithms only: with HMAC, a published key could sign.
    Set<JWSAlgorithm> algorithms = new HashSet<>(JWSAlgorithm.Family.RSA);
    algorithms.addAll(List.of(JWSAlgorithm.ES256, JWSAlgorithm.ES384, JWSAlgorithm.ES512));
    var processor = new DefaultJWTProcessor<SecurityContext>();
    processor.setJWSKeySelector(
        new JWSVerificationKeySelector<>(algorithms, IssuerKeys.of(issuer)));
    processor.setJWSTypeVerifier(
        new DefaultJOSEObjectTypeVerifier<>(
            JOSEObjectType.JWT,
            new JOSEObjectType("at+jwt"),
            new JOSEObjectType("application/at+jwt"),
            null));
    processor.setJWTClaimsSetVerifier(
        new DefaultJWTClaimsVerifier<>(new HashSet<>(audiences), null, Set.of("exp", "sub"), null));
    return processor;
  }

  @Override
  public List<String> authorizationServers() {
    return processors.keySet().stream().map(Issuer::url).toList();
  }

  @Override
  public @Nullable String scope() {
    return scope;
  }

  @Override
  public String callerOf(@Nullable String token) throws Denied {
    if (token == null) {
      throw Denied.forNoToken();
    }
    try {
      SignedJWT jwt = SignedJWT.parse(token);
      Issuer issuer = issuerNamed(jwt.getJWTClaimsSet().getIssuer());
      return callerOf(issuer, Objects.requireNonNull(processors.get(issuer)).process(jwt, null));
    } catch (ParseException e) {
      throw new Denied("The token is not a signed JWT.");
    } catch (ExpiredJWTException e) {
      throw new Denied(EXPIRED);
    } catch (BadJWTException e) {
      throw new Denied("The token is for another audience, is not yet valid, or lacks exp or sub.");
    } catch (BadJOSEException | JOSEException e) {
      if (e instanceof KeySourceException && !(e instanceof RateLimitReachedException)) {
        throw Refusal.forNow(
            HttpServletResponse.SC_SERVICE_UNAVAILABLE, "The issuer's keys cannot be fetched.");
      }
      throw new Denied("The token is not signed with a key of its issuer.");
    }
  }

  private Issuer issuerNamed(@Nullable String name) throws Denied {
    for (Issuer issuer : processors.keySet()) {
      if (name != null && issuer.names().contains(name)) {
        return issuer;
      }
    }
    throw new Denied("The token is from an issuer or tenant that this server does not list.");
  }

  private String callerOf(Issuer issuer, JWTClaimsSet claims) throws Denied, ParseException {
    // Nimbus allows a minute for a clock that runs behind; a token that has ended gets none.
    if (claims.getExpirationTime() == null
        || claims.getExpirationTime().toInstant().isBefore(Instant.now())) {
      throw new Denied(EXPIRED);
    }
    String tenant = Objects.requireNonNullElse(claims.getStringClaim("tid"), "");
    if (issuer.isEntra() && !issuer.tenants().contains(tenant)) {
      throw new Denied("The token is from a tenant that this server does not list.");
    }
    if (claims.getSubject() == null || claims.getSubject().isBlank()) {
      throw new Denied("The token has no subject.");
    }
    checkGrants(issuer, grantsIn(claims));
    if (issuer.isEntra()) {
      // Unlike sub, oid is the same in both token versions and can be looked up in the directory.
      return tenant
          + "/"
          + Objects.requireNonNullElse(claims.getStringClaim("oid"), claims.getSubject());
    }
    return issuer.bareUrl() + "#" + claims.getSubject();
  }

  private void checkGrants(Issuer issuer, Set<String> grants) throws Denied {
    // Entra gives any application of the tenant a token without roles, just for the asking.
    if (issuer.isEntra() && grants.isEmpty()) {
      throw new Denied("The token grants no scope or role.", true);
    }
    if (scope == null || grants.contains(scope)) {
      return;
    }
    // Entra is asked for api://app/name, and writes only the name into the token.
    if (!issuer.isEntra() || !grants.contains(scope.substring(scope.lastIndexOf('/') + 1))) {
      throw new Denied("The token lacks the scope that this server needs.", true);
    }
  }

  private static Set<String> grantsIn(JWTClaimsSet claims) {
    var grants = new HashSet<String>();
    for (String name : List.of("scope", "scp", "roles")) {
      Object claim = claims.getClaim(name);
      if (claim instanceof String text) {
        grants.addAll(List.of(text.split(" ")));
      } else if (claim instanceof Collection<?> list) {
        list.forEach(grant -> grants.add(String.valueOf(grant)));
      }
    }
    grants.remove("");
    return grants;
  }
}
