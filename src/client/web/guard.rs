//! Keeps other sites out. Any page in the browser can aim a request at loopback, so listening
//! there is not enough.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const OWN_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];

const RESPONSE_HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    // The files change with the binary, under the same names.
    (header::CACHE_CONTROL, "no-cache"),
];

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("boardline answers only to the host names 127.0.0.1 and localhost")]
    Host,
    #[error("boardline answers only to its own page")]
    Origin,
}

pub async fn admit(request: Request, next: Next) -> Response {
    let mut response = match check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => (StatusCode::FORBIDDEN, format!("{refusal}\n")).into_response(),
    };
    for (name, value) in RESPONSE_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn check(headers: &HeaderMap) -> Result<(), Refusal> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let host = host.filter(|host| is_own(host)).ok_or(Refusal::Host)?;
    let own_origin = format!("http://{host}");
    // Browsers always name the origin of a WebSocket; a request without one is a local program's.
    let mut origins = headers.get_all(header::ORIGIN).iter();
    let is_own =
        origins.all(|origin| origin.as_bytes().eq_ignore_ascii_case(own_origin.as_bytes()));
    if is_own { Ok(()) } else { Err(Refusal::Origin) }
}

/// The name is what defeats DNS rebinding. Any port will do, so that a forwarded one works.
fn is_own(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    port.parse::<u16>().is_ok() && OWN_NAMES.iter().any(|own| own.eq_ignore_ascii_case(name))
}
