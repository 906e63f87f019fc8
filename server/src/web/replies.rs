//! The parts of a reply that every path uses.

use http_body_util::Full;
use hyper::StatusCode;
use hyper::header::{self, HeaderName, HeaderValue};
use tokio_util::bytes::Bytes;

pub type Request = hyper::Request<()>;
pub type Response = hyper::Response<Full<Bytes>>;
/// With the reason, for a person to read.
pub type Rejection = (StatusCode, &'static str);

/// A line of text, after which the connection closes.
pub fn in_words(status: StatusCode, words: &str) -> Response {
    let mut response = Response::new(format!("{}\n", words.trim_end()).into());
    *response.status_mut() = status;
    set(&mut response, header::CONTENT_TYPE, "text/plain; charset=utf-8");
    set(&mut response, header::CACHE_CONTROL, "no-store");
    set(&mut response, header::CONNECTION, "close");
    match status {
        StatusCode::METHOD_NOT_ALLOWED => set(&mut response, header::ALLOW, "GET, HEAD"),
        StatusCode::UNAUTHORIZED => set(&mut response, header::WWW_AUTHENTICATE, "Bearer"),
        _ => {}
    }
    response
}

/// A header that is not text is there, and empty, so that it passes no guard.
pub fn text_of(request: &Request, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

pub fn set(response: &mut Response, name: HeaderName, value: &'static str) {
    response.headers_mut().insert(name, HeaderValue::from_static(value));
}
