//! The report as a web page.

use irstat_core::{Comparison, Document, Format, Kind, Layout, Report, Sides};

#[test]
fn names_and_messages_stay_text_in_html() {
    let name = "<script>alert(1)</script>&amp;";
    let document = Document::new(format!("define void @\"{name}\"() {{ ret void }}\n").repeat(2));
    let layout = Layout { format: Format::Html, ..Layout::default() };
    let failed = Report { kind: Kind::LlvmIr, ..Report::failed(name) };
    let comparison = Comparison::of(&failed, document.report());
    for html in [
        document.report().render(&layout),
        Sides::compared([&failed, document.report()], &comparison).render(&layout).unwrap(),
    ] {
        assert!(html.contains("<td>&lt;script&gt;alert(1)&lt;/script&gt;&amp;amp;</td>"), "{html}");
        assert!(!html.contains("<script"), "{html}");
    }
}
