//! The answer to each request.

use std::net::SocketAddr;

use batalha_protocol::Name;
use http_body_util::Full;
use hyper::header::{self, HeaderValue};
use hyper::http::uri::Authority;
use hyper::{Method, StatusCode};
use percent_encoding::percent_decode_str;
use tokio::sync::watch;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::caller::Caller;
use super::files::{FILES, File, VERSION};
use super::guards::{self, HostNames};
use super::replies::{Rejection, Request, Response, in_words, set, text_of};
use super::{monitoring, portrait};
use crate::config::Config;
use crate::host::{lan, qr};
use crate::net::certificate::Certificate;
use crate::service::report::{Report, Reporter};
use crate::web::creature::Creature;

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const FOR_EVER: &str = "max-age=31536000, immutable";
const ASK_EACH_TIME: &str = "no-cache";
const USE_HTTPS: &str = "This Batalha server has --require-tls. Use https.";

pub struct Site {
    is_on: bool,
    has_metrics: bool,
    requires_tls: bool,
    names: HostNames,
    listening: SocketAddr,
}

impl Site {
    pub fn new(config: &Config, listening: SocketAddr, certificate: watch::Receiver<Certificate>) -> Site {
        let machine = gethostname::gethostname();
        let names = HostNames::new(&machine.to_string_lossy(), &config.allowed_hosts, certificate);
        Site {
            is_on: config.web,
            has_metrics: config.metrics_key.is_some(),
            requires_tls: config.require_tls,
            names,
            listening,
        }
    }

    /// `from` is what [`Caller::behind`] gave.
    pub async fn answer(&self, request: &Request, from: Option<Caller>, hub: &Reporter) -> Response {
        let mut response =
            self.route(request, from, hub).await.unwrap_or_else(|(status, why)| in_words(status, why));
        set(&mut response, header::X_CONTENT_TYPE_OPTIONS, "nosniff");
        set(&mut response, header::CONTENT_SECURITY_POLICY, POLICY);
        response
    }

    async fn route(
        &self,
        request: &Request,
        from: Option<Caller>,
        hub: &Reporter,
    ) -> Result<Response, Rejection> {
        let from = from.ok_or((
            StatusCode::BAD_REQUEST,
            "The proxy's X-Forwarded-For must end with the visitor's IP address.",
        ))?;
        if ![Method::GET, Method::HEAD].contains(request.method()) {
            return Err((StatusCode::METHOD_NOT_ALLOWED, "Only GET and HEAD are served."));
        }
        match request.uri().path() {
            "/health" => monitoring::health(hub).await,
            "/metrics" if !self.has_metrics => {
                Err((StatusCode::NOT_FOUND, "Start this Batalha server with BATALHA_METRICS_KEY set."))
            }
            "/metrics" if self.requires_tls && !from.is_encrypted => Err((StatusCode::FORBIDDEN, USE_HTTPS)),
            "/metrics" => monitoring::metrics(request, from.origin, hub).await,
            _ => self.page(request, from).inspect_err(|&(status, why)| {
                if status == StatusCode::FORBIDDEN {
                    let host = text_of(request, header::HOST).unwrap_or_default();
                    let host = host.chars().take(guards::LONGEST_HOST).collect();
                    let _ = hub.send(Report::PageRefused { from: from.origin, host, why });
                }
            }),
        }
    }

    fn page(&self, request: &Request, from: Caller) -> Result<Response, Rejection> {
        if !self.is_on {
            return Err((
                StatusCode::BAD_REQUEST,
                "This Batalha server has --no-web. Play with: batalha join",
            ));
        }
        // Every browser names a host, so a request with none is a script's.
        let host = text_of(request, header::HOST).unwrap_or("localhost").parse::<Authority>().ok();
        let host = host.filter(|host| self.names.allow(host)).ok_or((
            StatusCode::FORBIDDEN,
            "This Batalha server does not go by that name. Use its IP address, or start it with --allow-host NAME.",
        ))?;
        let path = request.uri().path();
        if path == "/ws" {
            if text_of(request, header::ORIGIN).is_some_and(|origin| !guards::is_own_origin(origin, &host)) {
                return Err((StatusCode::FORBIDDEN, "Only this server's own page may open its WebSocket."));
            }
            let not_a_handshake = |_| (StatusCode::BAD_REQUEST, "This path takes a WebSocket handshake.");
            return create_response_with_body(request, Full::default).map_err(not_a_handshake);
        }
        if self.requires_tls && !from.is_encrypted {
            return Ok(send_to_https(&host, path));
        }
        let (file, caching) = match path.strip_prefix(&format!("/{}/", *VERSION)) {
            Some(path) => (FILES.get(path).cloned().or_else(|| creature_at(path)), FOR_EVER),
            None => (self.changing_file(request, &host, from), ASK_EACH_TIME),
        };
        Ok(send(
            request,
            file.ok_or((StatusCode::NOT_FOUND, "There is no such file. The game is at /."))?,
            caching,
        ))
    }

    fn changing_file(&self, request: &Request, host: &Authority, from: Caller) -> Option<File> {
        let path = request.uri().path();
        // The projector steps through the addresses with `?1`, `?2` and so on.
        let index = request.uri().query().and_then(|query| query.parse().ok()).unwrap_or(0);
        let address = || self.address_for_others(host, from, index);
        match path {
            "/" => FILES.get("index.html").cloned(),
            "/address.txt" => Some(File::new(path, address())),
            "/address.svg" => qr::as_svg(&address()).map(|svg| File::new(path, svg)),
            _ => None,
        }
    }

    /// The address that was asked for, so that a stranger learns nothing. But `localhost` is no use to a phone.
    fn address_for_others(&self, host: &Authority, from: Caller, index: usize) -> String {
        let is_here = from.origin.is_this_machine() && guards::is_loopback(host);
        let own_addresses = if is_here { lan::reachable_at(self.listening) } else { Vec::new() };
        let scheme = if from.is_encrypted { "https" } else { "http" };
        match own_addresses.get(index % own_addresses.len().max(1)) {
            Some(address) => format!("{scheme}://{address}"),
            None => format!("{scheme}://{host}"),
        }
    }
}

/// For a path such as `creature/fire/Vulpix.svg`.
fn creature_at(path: &str) -> Option<File> {
    let (element, name) = path.strip_prefix("creature/")?.split_once('/')?;
    let name: Name = percent_decode_str(name.strip_suffix(".svg")?).decode_utf8().ok()?.parse().ok()?;
    let creature = Creature::of(&name, serde_json::from_value(element.into()).ok()?);
    Some(File::new(path, portrait::with_eyelids(&creature)))
}

fn send(request: &Request, file: File, caching: &'static str) -> Response {
    let takes_gzip = text_of(request, header::ACCEPT_ENCODING).is_some_and(|kinds| kinds.contains("gzip"));
    let mut response = Response::new(Full::new(if takes_gzip { file.gzipped } else { file.plain }));
    if takes_gzip {
        set(&mut response, header::CONTENT_ENCODING, "gzip");
    }
    set(&mut response, header::CONTENT_TYPE, file.kind);
    set(&mut response, header::CACHE_CONTROL, caching);
    set(&mut response, header::VARY, "Accept-Encoding");
    response
}

/// The redirect is temporary, because the next server at this address may not require TLS.
fn send_to_https(host: &Authority, path: &str) -> Response {
    let mut response = in_words(StatusCode::TEMPORARY_REDIRECT, USE_HTTPS);
    // Left out, the port would change with the scheme.
    let place = format!("https://{}:{}{path}", host.host(), host.port_u16().unwrap_or(80));
    response.headers_mut().extend(HeaderValue::try_from(place).map(|place| (header::LOCATION, place)));
    response
}
