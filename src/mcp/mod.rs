//! The MCP interface: four tools, and the Skills extension. It keeps no session, so any replica can
//! answer.

mod resources;
mod tools;
mod uri;

use std::sync::{Arc, OnceLock};

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use bytes::Bytes;
use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, GetSkillRequestParams, GetSkillResult,
    Implementation, ListResourceTemplatesResult, ListResourcesResult, ListSkillsResult,
    ListToolsResult, PaginatedRequestParams, ReadResourceDirectoryRequestParams,
    ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult, ResourceTemplate,
    ServerCapabilities, ServerConfig,
};
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::json;

use crate::base::ByteSize;
use crate::service::{Error, Reader, Service};

/// How long a client may cache a result. Short, so that a revocation soon takes effect.
const TTL_MS: u64 = 5000;

/// Far above any real call. rmcp parses a request whole, at up to a hundred times its size.
pub const LARGEST_REQUEST: ByteSize = ByteSize(256 << 10);

type Context = rmcp::service::RequestContext<RoleServer>;
type Page = Option<PaginatedRequestParams>;

/// One request's view of the service.
#[derive(Clone)]
struct McpHandler {
    service: Arc<Service>,
    reader: Arc<Reader>,
    /// False with `?catalog=false`, from a host that has installed the catalog's skills itself.
    lists_catalog: bool,
    /// The file that the reply is a copy of. It counts as a download for as long as it is held.
    file: Arc<OnceLock<Bytes>>,
}

struct ReplyWithFile {
    reply: Bytes,
    _file: Bytes,
}

impl AsRef<[u8]> for ReplyWithFile {
    fn as_ref(&self) -> &[u8] {
        &self.reply
    }
}

/// The request's body must have been read already, up to `LARGEST_REQUEST`.
pub async fn answer(service: Arc<Service>, reader: Reader, request: Request) -> Response {
    // The token is what guards against DNS rebinding, so any host name may lead here.
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .disable_allowed_hosts()
        .with_allowed_origins(allowed_origins(&service.public_url));
    let file = Arc::new(OnceLock::new());
    let mut query = request.uri().query().unwrap_or_default().split('&');
    let lists_catalog = !query.any(|pair| pair == "catalog=false");
    let handler = McpHandler { service, reader: reader.into(), lists_catalog, file: file.clone() };
    let transport = StreamableHttpService::new(
        move || Ok(handler.clone()),
        Arc::new(NeverSessionManager::default()),
        config,
    );
    let (head, body) = transport.handle(request).await.map(Body::new).into_parts();
    let Some(file) = file.get().cloned() else { return Response::from_parts(head, body) };
    // The reply is whole by now, so this neither waits nor copies.
    let reply = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
    Response::from_parts(head, Bytes::from_owner(ReplyWithFile { reply, _file: file }).into())
}

/// The browser origins that may call: the service's own, and those on the user's machine.
fn allowed_origins(public_url: &str) -> Vec<String> {
    let own = url::Url::parse(public_url).ok().and_then(|url| {
        Some(format!("{}://{}:{}", url.scheme(), url.host_str()?, url.port_or_known_default()?))
    });
    ["http://localhost:*", "http://127.0.0.1:*"].map(str::to_owned).into_iter().chain(own).collect()
}

/// Marks a result as private and short-lived: it depends on the token, and a skill may be revoked
/// at any moment.
macro_rules! private {
    ($result:expr) => {
        $result.with_cache_scope(CacheScope::Private).with_ttl_ms(TTL_MS)
    };
}

impl ServerHandler for McpHandler {
    fn get_info(&self) -> ServerConfig {
        let capabilities = ServerCapabilities::builder()
            .enable_tools()
            .enable_resources()
            .enable_skills_with_directory_read()
            .build();
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("skillhold", env!("CARGO_PKG_VERSION")))
            .with_instructions(
                "Skills are instructions for particular tasks. Before you start a task, load a \
                 skill that fits it, and follow it.",
            )
    }

    async fn list_tools(&self, _: Page, _: Context) -> Result<ListToolsResult, ErrorData> {
        Ok(private!(ListToolsResult::with_all_items(self.tools().await?)))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: Context,
    ) -> Result<CallToolResponse, ErrorData> {
        self.call(&request.name, request.arguments.unwrap_or_default()).await.map(Into::into)
    }

    async fn list_skills(&self, page: Page, _: Context) -> Result<ListSkillsResult, ErrorData> {
        Ok(private!(self.skills(&page.and_then(|page| page.cursor).unwrap_or_default()).await?))
    }

    async fn get_skill(
        &self,
        request: GetSkillRequestParams,
        _: Context,
    ) -> Result<GetSkillResult, ErrorData> {
        Ok(private!(GetSkillResult::new(self.skill(&request.uri).await?)))
    }

    async fn list_resources(&self, _: Page, _: Context) -> Result<ListResourcesResult, ErrorData> {
        Ok(private!(ListResourcesResult::with_all_items(self.resources().await?)))
    }

    async fn list_resource_templates(
        &self,
        _: Page,
        _: Context,
    ) -> Result<ListResourceTemplatesResult, ErrorData> {
        let template = ResourceTemplate::new("skill://{name}/{+path}", "A skill's file");
        Ok(private!(ListResourceTemplatesResult::with_all_items(vec![template])))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: Context,
    ) -> Result<ReadResourceResponse, ErrorData> {
        Ok(private!(ReadResourceResult::new(vec![self.read(&request.uri).await?])).into())
    }

    async fn read_resource_directory(
        &self,
        request: ReadResourceDirectoryRequestParams,
        _: Context,
    ) -> Result<ListResourcesResult, ErrorData> {
        Ok(private!(ListResourcesResult::with_all_items(self.children(&request.uri).await?)))
    }
}

impl From<Error> for ErrorData {
    fn from(error: Error) -> Self {
        let data = Some(json!({ "code": error.code }));
        if !error.is_transient() {
            return Self::invalid_params(error.detail.clone(), data);
        }
        tracing::error!(route = "/mcp", "{error}");
        Self::internal_error(error.detail.clone(), data)
    }
}
