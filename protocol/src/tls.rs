//! TLS 1.3, in which a server is known by its key and needs no authority to vouch for it.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::{fmt, io};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, Error, PeerIncompatible, SignatureScheme};
use sha2::{Digest, Sha256};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_rustls::TlsConnector;

/// The fewest digits of a fingerprint that will do for all of it.
pub const SHORTEST_PREFIX: usize = 16;
const DIGITS: usize = 64;

/// Any stream of bytes. Boxed, it lets one [`Connection`](crate::Connection) type be encrypted or plain.
pub trait Transport: AsyncRead + AsyncWrite + Unpin + Send + Sync + fmt::Debug {}

impl<Stream: AsyncRead + AsyncWrite + Unpin + Send + Sync + fmt::Debug> Transport for Stream {}

/// What a server showed in a handshake. It has proved that it holds the key, and nothing more.
#[derive(Debug, Clone, PartialEq)]
pub struct Credentials {
    /// The SHA-256 of its public key, in hexadecimal.
    pub fingerprint: String,
    /// The server's own certificate comes first.
    pub chain: Vec<CertificateDer<'static>>,
}

/// Named here, so that another provider elsewhere in a user's program changes nothing.
#[allow(deprecated, reason = "ring has no post-quantum key exchange, but aws-lc is much harder to build")]
pub fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

/// The SHA-256 of a certificate's public key, in hexadecimal.
pub fn fingerprint_of(certificate: &CertificateDer<'_>) -> Result<String, Error> {
    let key = ParsedCertificate::try_from(certificate)?.subject_public_key_info();
    Ok(Sha256::digest(key).iter().map(|byte| format!("{byte:02x}")).collect())
}

/// As much of a fingerprint as people read out and type.
pub fn shortened(fingerprint: &str) -> &str {
    fingerprint.get(..SHORTEST_PREFIX).unwrap_or(fingerprint)
}

/// A fingerprint or enough of its start, in either letter case, and with or without colons.
pub fn parse_prefix(typed: &str) -> Option<String> {
    // Colons come only between pairs, so that a port in the wrong place is not taken for more digits.
    if typed.contains(':') && typed.trim().split(':').any(|pair| pair.len() != 2) {
        return None;
    }
    let digits = typed.trim().replace(':', "").to_ascii_lowercase();
    let is_hexadecimal = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    (is_hexadecimal && (SHORTEST_PREFIX..=DIGITS).contains(&digits.len())).then_some(digits)
}

/// Encrypts `socket` with whoever is there. The caller must judge the credentials before it sends anything.
pub async fn shake_hands(socket: impl Transport + 'static) -> io::Result<(Box<dyn Transport>, Credentials)> {
    let config = ClientConfig::builder_with_provider(provider())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .map_err(io::Error::other)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(AnyKeyHolder(provider())))
        .with_no_client_auth();
    // A server has one certificate, so it need not be told its name, which would travel in the clear.
    let name = ServerName::from(IpAddr::from(Ipv4Addr::UNSPECIFIED));
    let stream = TlsConnector::from(Arc::new(config)).connect(name, socket).await?;
    let chain = stream.get_ref().1.peer_certificates().unwrap_or_default().to_vec();
    let own = chain.first().ok_or(io::ErrorKind::InvalidData)?;
    let fingerprint = fingerprint_of(own).map_err(io::Error::other)?;
    Ok((Box::new(stream), Credentials { fingerprint, chain }))
}

/// Takes any certificate, but only from the holder of its key. Anyone can copy a certificate.
#[derive(Debug)]
struct AnyKeyHolder(Arc<CryptoProvider>);

impl ServerCertVerifier for AnyKeyHolder {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Err(PeerIncompatible::Tls12NotOffered.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signature, &self.0.signature_verification_algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.signature_verification_algorithms.supported_schemes()
    }
}
