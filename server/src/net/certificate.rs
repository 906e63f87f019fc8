//! The key with which the server encrypts: one that it made itself, or the host's own.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use batalha_protocol::tls;
use batalha_words::{Sentence, ServerText};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{CertificateError, Error, RootCertStore, ServerConfig};
use tokio_rustls::TlsAcceptor;

use crate::error::ServerError;
use crate::store::Store;

/// A real chain is a few KiB.
const LONGEST_FILE: u64 = 1 << 20;

#[derive(Clone)]
pub struct Certificate {
    pub fingerprint: String,
    key: Arc<CertifiedKey>,
    pub acceptor: TlsAcceptor,
}

impl PartialEq for Certificate {
    fn eq(&self, other: &Certificate) -> bool {
        self.key.cert == other.key.cert
    }
}

impl Certificate {
    fn new(chain: Vec<CertificateDer<'static>>, key: PrivateKeyDer<'static>) -> Result<Certificate, Error> {
        let key = Arc::new(CertifiedKey::from_der(chain, key, &tls::provider())?);
        let mut config = ServerConfig::builder_with_provider(tls::provider())
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .with_no_client_auth()
            .with_cert_resolver(Arc::new(SingleCertAndKey::from(key.clone())));
        // Connections last long, so resuming one would save next to nothing.
        config.send_tls13_tickets = 0;
        let fingerprint = tls::fingerprint_of(key.end_entity_cert()?)?;
        Ok(Certificate { fingerprint, key, acceptor: Arc::new(config).into() })
    }

    /// The one in `store`, which is made and committed if there is none.
    pub fn own(store: &mut Store) -> Result<Certificate, ServerError> {
        let [der, key] = match store.certificate()? {
            Some(kept) => kept,
            None => {
                let [der, key] = make().map_err(io::Error::other)?;
                store.keep_certificate(&der, &key);
                store.commit()?;
                [der, key]
            }
        };
        Certificate::new(vec![der.into()], PrivateKeyDer::Pkcs8(key.into()))
            .map_err(|error| store.damaged(error))
    }

    /// Reads the host's files, in PEM. The two may be one file.
    pub fn load(chain_file: &Path, key_file: &Path) -> Result<Certificate, ServerError> {
        let refuse = |file: &Path, text: ServerText<'_>| ServerError::certificate(file, Sentence::of(text));
        let chain = CertificateDer::pem_slice_iter(read(chain_file)?.as_bytes())
            .collect::<Result<Vec<_>, _>>()
            .map_err(|_| refuse(chain_file, ServerText::BadCertificate))?;
        let own = chain.first().ok_or_else(|| refuse(chain_file, ServerText::NoCertificate))?;
        check(own).map_err(|cause| ServerError::certificate(chain_file, cause))?;
        let key = PrivateKeyDer::from_pem_slice(read(key_file)?.as_bytes())
            .map_err(|_| refuse(key_file, ServerText::NoPrivateKey))?;
        Certificate::new(chain, key).map_err(|error| match error {
            Error::InconsistentKeys(_) => refuse(key_file, ServerText::KeyOfAnother(&chain_file.display())),
            _ => refuse(key_file, ServerText::UnsupportedKey),
        })
    }

    /// Whether it was issued for this host name.
    pub fn names(&self, host: &str) -> bool {
        let parsed = self.key.end_entity_cert().and_then(ParsedCertificate::try_from);
        let (Ok(parsed), Ok(name)) = (parsed, ServerName::try_from(host)) else { return false };
        verify_server_name(&parsed, &name).is_ok()
    }
}

/// A certificate that never expires and its key, of the kind that every browser takes (P-256).
fn make() -> Result<[Vec<u8>; 2], rcgen::Error> {
    let (key, mut params) = (rcgen::KeyPair::generate()?, rcgen::CertificateParams::default());
    params.distinguished_name.push(rcgen::DnType::CommonName, "Batalha");
    Ok([params.self_signed(&key)?.der().to_vec(), key.serialize_der()])
}

fn read(file: &Path) -> Result<String, ServerError> {
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|opened| opened.take(LONGEST_FILE).read_to_end(&mut bytes))
        .map_err(|error| ServerError::certificate(file, Sentence::of(&error)))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Checks the form and the dates. Whom to trust is for each client to say.
fn check(certificate: &CertificateDer<'_>) -> Result<(), Sentence> {
    let parsed =
        ParsedCertificate::try_from(certificate).map_err(|_| Sentence::of(ServerText::BadCertificate))?;
    let day = |time: UnixTime| {
        let time = jiff::Timestamp::from_second(time.as_secs().cast_signed()).unwrap_or(jiff::Timestamp::MAX);
        time.strftime("%F %R UTC").to_string()
    };
    // With no authorities this always fails, but it looks at the dates first.
    match verify_server_cert_signed_by_trust_anchor(
        &parsed,
        &RootCertStore::empty(),
        &[],
        UnixTime::now(),
        &[],
    ) {
        Err(Error::InvalidCertificate(CertificateError::ExpiredContext { not_after, .. })) => {
            Err(Sentence::of(ServerText::Expired(&day(not_after))))
        }
        Err(Error::InvalidCertificate(CertificateError::NotValidYetContext { not_before, .. })) => {
            Err(Sentence::of(ServerText::NotValidYet(&day(not_before))))
        }
        _ => Ok(()),
    }
}
