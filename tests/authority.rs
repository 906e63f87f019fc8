//! A certificate authority of the test's own, and the files that it issues.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair, date_time_ymd};
use tempfile::TempDir;

/// Years between which a certificate is good today.
pub const VALID: Range<i32> = 2020..3000;

pub struct Authority {
    issuer: CertifiedIssuer<'static, KeyPair>,
    folder: TempDir,
}

impl Authority {
    pub fn new() -> Authority {
        let mut params = CertificateParams::default();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        params.distinguished_name.push(DnType::CommonName, "Test authority");
        let issuer = CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap();
        let authority = Authority { issuer, folder: TempDir::new().unwrap() };
        fs::write(authority.root(), authority.issuer.pem()).unwrap();
        authority
    }

    /// The file that a client must trust.
    pub fn root(&self) -> PathBuf {
        self.folder.path().join("root.pem")
    }

    /// The files of a new certificate for `name`, and of its key.
    pub fn issue(&self, name: &str, years: Range<i32>) -> (PathBuf, PathBuf) {
        let (key, mut params) =
            (KeyPair::generate().unwrap(), CertificateParams::new([name.into()]).unwrap());
        [params.not_before, params.not_after] =
            [years.start, years.end].map(|year| date_time_ymd(year, 1, 1));
        let folder = TempDir::new_in(&self.folder).unwrap().keep();
        let chain = params.signed_by(&key, &self.issuer).unwrap().pem() + &self.issuer.pem();
        (write(&folder, "fullchain.pem", &chain), write(&folder, "privkey.pem", &key.serialize_pem()))
    }
}

fn write(folder: &Path, name: &str, text: &str) -> PathBuf {
    fs::write(folder.join(name), text).unwrap();
    folder.join(name)
}
