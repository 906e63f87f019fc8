-- The hash of the password that the environment last gave. The host may have changed `password` since.
ALTER TABLE settings ADD standing_password TEXT;
