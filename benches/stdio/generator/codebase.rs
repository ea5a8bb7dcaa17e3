//! A seeded codebase: a React Router and Express app with SQL migrations, in a git repository.

use std::fs;
use std::path::Path;

use fastrand::Rng;

use super::prose;
use crate::Result;

/// Each feature has a screen, three endpoints and a table.
const FILES_PER_FEATURE: usize = 20;
const FILLERS: usize = 64;

/// The items that should be found among so many files.
pub(crate) fn items(files: usize) -> usize {
    files / FILES_PER_FEATURE * 5
}

pub(crate) fn write(root: &Path, files: usize) -> Result<()> {
    let mut rng = Rng::with_seed(7);
    let fillers: Vec<String> = (0..FILLERS).map(|_| filler(&mut rng)).collect();
    let mut put = |path: String, text: &str| -> Result<()> {
        let path = root.join(path);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        let is_script = path.extension().is_some_and(|it| it == "ts" || it == "tsx");
        let filler = if is_script { &fillers[rng.usize(..FILLERS)] } else { "" };
        Ok(fs::write(path, format!("{text}{filler}"))?)
    };
    for n in 0..files / FILES_PER_FEATURE {
        let (web, server) = (format!("web/features/part{n}"), format!("server/part{n}"));
        let screen = format!(
            "import {{ Route }} from \"react-router\";\n\
             const Page = () => <a onClick={{() => fetch(`/part{n}/${{id}}`)}} />;\n\
             export default <Route path=\"/part{n}\" element={{<Page />}} />;\n"
        );
        let query = format!("() => pool.query(\"select * from parts{n}\")");
        let routes = ["get", "post", "delete"]
            .map(|method| format!("app.{method}(\"/part{n}/:id\", {query});\n"));
        let routes = format!("import {{ app }} from \"../app\";\n{}", routes.concat());
        let table = format!("create table parts{n} (\n  id bigint primary key,\n  name text\n);\n");
        put(format!("{web}/routes.tsx"), &screen)?;
        put(format!("{server}/routes.ts"), &routes)?;
        put(format!("db/migrations/{n:05}.sql"), &table)?;
        put(format!("{web}/style.css"), ".part { display: grid; }\n")?;
        put(format!("{server}/README.md"), "# A part\n")?;
        for i in 0..8 {
            put(format!("{web}/components/Piece{i}.tsx"), "")?;
        }
        for i in 0..5 {
            put(format!("{server}/service{i}.ts"), "")?;
        }
        for i in 0..2 {
            put(format!("{server}/service{i}.test.ts"), "")?;
        }
    }
    put("server/app.ts".into(), "export const app = require(\"express\")();\n")?;
    put(".gitignore".into(), "node_modules/\ndist/\n*.log\n.env\n")?;
    put("package.json".into(), r#"{"dependencies": {"express": "5", "react-router": "7"}}"#)
}

/// About 4 kB of code that has no item.
fn filler(rng: &mut Rng) -> String {
    let mut code = String::from("import { client, format } from \"../shared\";\n");
    for n in 0..rng.usize(2..20) {
        let (comment, label) = (prose::text(rng, 30..90), prose::text(rng, 20..50));
        code += &format!(
            "\n// {comment}\nexport async function load{n}(id: string, limit = {n}) {{\n  \
             const rows = await client.query({{ id, limit, label: {label:?} }});\n  \
             if (rows.length === 0) {{\n    return {{ rows: [], total: 0 }};\n  }}\n  \
             return {{ rows: rows.map((row) => format(row)), total: rows.length }};\n}}\n"
        );
    }
    code
}
