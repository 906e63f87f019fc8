-- The key that the server made for TLS, which the first start fills in. A restored backup must have the same one.
-- Its certificate is kept too, because a browser that was told to accept it would refuse one that is signed anew.
CREATE TABLE certificate (
    der BLOB NOT NULL,  -- X.509
    key BLOB NOT NULL   -- PKCS #8
);
