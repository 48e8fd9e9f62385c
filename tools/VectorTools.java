package elekto.tools;

import elekto.tools.call.Effect;
import elekto.tools.call.Param;
import elekto.tools.call.Tool;
import elekto.tools.call.Toolset;
import elekto.tools.db.Databases;
import elekto.tools.db.Parameters;
import elekto.tools.rows.QueryAnswer;
import elekto.tools.vectors.Embedding;
import elekto.tools.vectors.VectorSearch;
import java.util.List;

/** The tools for vector columns. Both can send a caller's text to the database's outside model. */
final class VectorTools {
  private final Databases databases;

  VectorTools(Databases databases) {
    this.databases = databases;
  }

  List<Tool> tools() {
    return List.of(
        Tool.in(Toolset.VECTOR, "vector_search", "Vector search")
            .described("Use to find the rows nearest to a vector, or in meaning to a text.")
            .effect(Effect.READS_OPEN_WORLD)
            .takes(
                Param.DATABASE,
                Param.TABLE,
                Param.SCHEMA,
                VectorSearch.COLUMN,
                VectorSearch.VECTOR,
                Embedding.TEXT,
                Embedding.MODEL,
                VectorSearch.METRIC,
                VectorSearch.K,
                VectorSearch.COLUMNS,
                VectorSearch.FILTER,
                Parameters.PARAM,
                VectorSearch.APPROXIMATE)
            .returns(QueryAnswer.class)
            .runs(call -> databases.read(call, session -> new VectorSearch(session).answer())),
        Tool.in(Toolset.VECTOR, "embed", "Embed text")
            .described(
                "Use to turn a text into a vector. Sends it to the database's outside model.")
            .effect(Effect.READS_OPEN_WORLD)
            .takes(Param.DATABASE, Embedding.TEXT.required(), Embedding.MODEL)
            .returns(Embedding.class)
            .runs(call -> databases.read(call, Embedding::answer)));
  }
}
