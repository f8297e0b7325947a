//! The report as a web page.

use irstat_core::{Comparison, Document, Format, Layout, Report};

#[test]
fn names_and_messages_stay_text_in_html() {
    let name = "<script>alert(1)</script>&amp;";
    let document = Document::new(format!("define void @\"{name}\"() {{ ret void }}\n").repeat(2));
    let mut layout = Layout::default();
    layout.format = Format::Html;
    let failed = Report::failed(name);
    for html in [
        document.report().render(&layout),
        Comparison::of(&failed, document.report()).render(&layout),
    ] {
        assert!(html.contains("<td>&lt;script&gt;alert(1)&lt;/script&gt;&amp;amp;</td>"), "{html}");
        assert!(!html.contains("<script"), "{html}");
    }
}
