//! A host that keeps calls under way for as long as a test likes.

use super::{Counter, Host, Reply};

/// Holds a request for `/path` until it is let go, then redirects it to `/next/path`, whose text is `/path`.
pub struct SlowHost {
    pub host: Host,
    pub arrived: Counter,
    pub let_go: Counter,
}

impl SlowHost {
    pub fn start() -> Self {
        let (arrived, let_go) = (Counter::default(), Counter::default());
        let (arrival, leave) = (arrived.clone(), let_go.clone());
        let host = Host::start(move |request| {
            if let Some(path) = request.path().strip_prefix("/next") {
                return Reply::text(path);
            }
            arrival.add();
            leave.wait_for(1);
            Reply::redirect(&format!("/next{}", request.path()))
        });
        Self { host, arrived, let_go }
    }
}
