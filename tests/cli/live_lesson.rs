//! What `explain --serve` answers, and whom. The page itself is tested in the browsers.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::{Folder, has};

const JSON: &str = "Host: localhost\r\nContent-Type: application/json";

/// A running `ladder explain --serve`, on a port of its own.
struct Served {
    child: Child,
    host: String,
    secret: String,
}

impl Served {
    fn start(folder: &Folder) -> Served {
        let mut command = folder.command("explain both-ends --case example --serve");
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        let parts = Vec::from_iter(line.split('/').map(String::from));
        assert!(parts[2].starts_with("127.0.0.1:"), "{line}");
        Served {
            child,
            host: parts[2].clone(),
            secret: parts[3].clone(),
        }
    }

    /// Gives the response's status and body.
    fn send(&self, start: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let start = start.replace("SECRET", &self.secret);
        write!(
            stream,
            "{start} HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (
            head.split(' ').nth(1).unwrap().parse().unwrap(),
            body.into(),
        )
    }

    fn post(&self, path: &str, words: [&str; 3]) -> Value {
        let fields = ["beginWord", "endWord", "wordList"].into_iter().zip(words);
        let fields =
            Value::from_iter(fields.map(|(name, text)| json!({ "name": name, "text": text })));
        let (status, body) = self.send(
            &format!("POST /SECRET/{path}"),
            JSON,
            &json!({ "fields": fields }).to_string(),
        );
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn only_its_own_page_is_answered_and_no_path_is_taken() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::bundled();
    let served = Served::start(&folder);
    let foreign = format!("{JSON}\r\nOrigin: https://pages.example");
    for (start, headers, body, status) in [
        ("GET /SECRET/", JSON, "", 200),
        ("GET /", JSON, "", 403),
        ("GET /SECRET/", "Host: pages.example", "", 403),
        ("GET /SECRET/../cases/both-ends/problem.yaml", JSON, "", 404),
        ("GET /SECRET/keep", JSON, "", 404),
        ("POST /SECRET/run", &foreign, "{}", 403),
        (
            "POST /SECRET/run",
            "Host: localhost\r\nContent-Type: text/plain",
            "{}",
            415,
        ),
        (
            "POST /SECRET/run",
            JSON,
            r#"{"fields": [], "solution": "a.py"}"#,
            400,
        ),
        ("POST /SECRET/run", JSON, &" ".repeat(3 << 20), 413),
    ] {
        assert_eq!(
            served.send(start, headers, body).0,
            status,
            "{start} {headers}"
        );
    }
    let reply = served.post(
        "run",
        [
            "cold",
            "cord",
            r#"{"file":"../word-ladder/words/four-letters.txt"}"#,
        ],
    );
    assert_eq!(reply["fault"]["field"], "wordList", "{reply}");
}

#[test]
fn a_kept_input_is_a_case_with_the_references_answer() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::bundled();
    let reply = Served::start(&folder).post("keep", ["cold", "card", "cord, card\r\n"]);
    assert!(
        folder
            .read(reply["kept"].as_str().unwrap())
            .contains("expected: 3")
    );
    folder
        .json("judge both-ends --case 'regressions/*'")
        .exits(0)
        .gives("starter.py", "AC");
}
