//! `/health` and `/metrics`, which only the hub can answer.

use batalha_protocol::ErrorCode;
use hyper::{StatusCode, header};
use tokio::sync::oneshot;

use super::metrics;
use super::replies::{Rejection, Request, Response, in_words, set, text_of};
use crate::hub::Origin;
use crate::service::report::{Report, Reporter};

const UNWELL: Rejection =
    (StatusCode::SERVICE_UNAVAILABLE, "This Batalha server is stopping, or cannot store.");
const NO_KEY: Rejection =
    (StatusCode::UNAUTHORIZED, "Send `Authorization: Bearer` and the server's BATALHA_METRICS_KEY.");

pub async fn health(hub: &Reporter) -> Result<Response, Rejection> {
    let (reply, stored) = oneshot::channel();
    let _ = hub.send(Report::HealthAsked(reply));
    stored.await.map_err(|_| UNWELL)?;
    Ok(in_words(StatusCode::OK, "ok"))
}

pub async fn metrics(request: &Request, from: Origin, hub: &Reporter) -> Result<Response, Rejection> {
    let given = text_of(request, header::AUTHORIZATION).and_then(|given| given.split_once(' '));
    let (_, key) = given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).ok_or(NO_KEY)?;
    let (reply, status) = oneshot::channel();
    let _ = hub.send(Report::MetricsAsked { key: key.trim().to_owned(), from, reply });
    let status = status.await.map_err(|_| UNWELL)?.map_err(|code| match code {
        ErrorCode::SlowDown => (StatusCode::TOO_MANY_REQUESTS, "Too many wrong keys. Wait a moment."),
        _ => NO_KEY,
    })?;
    let mut response = in_words(StatusCode::OK, &metrics::text(&status));
    set(&mut response, header::CONTENT_TYPE, metrics::CONTENT_TYPE);
    Ok(response)
}
