//SOURCES BabelfishGaps.java
//SOURCES BabelfishIndexNames.java
//SOURCES HierarchyId.java
//SOURCES Interrupter.java
//SOURCES Showplan.java
//SOURCES ShowplanBatch.java
//SOURCES SqlServerBinding.java
//SOURCES SqlServerEngine.java
//SOURCES SqlServerGaps.java
//SOURCES SqlServerLink.java
//SOURCES SqlServerResults.java
//SOURCES SqlServerSelects.java
//SOURCES SqlServerTypes.java
//SOURCES SqlServerValues.java
//FILES elekto/tools/sqlserver/catalog.sql=catalog.sql
//FILES elekto/tools/sqlserver/data.sql=data.sql
//FILES elekto/tools/sqlserver/dependencies.sql=dependencies.sql
//FILES elekto/tools/sqlserver/features.sql=features.sql
//FILES elekto/tools/sqlserver/indexes.sql=indexes.sql
//FILES elekto/tools/sqlserver/kinds.sql=kinds.sql
//FILES elekto/tools/sqlserver/objects.sql=objects.sql
//FILES elekto/tools/sqlserver/performance.sql=performance.sql
//FILES elekto/tools/sqlserver/permissions.sql=permissions.sql
//FILES elekto/tools/sqlserver/policy.sql=policy.sql
//FILES elekto/tools/sqlserver/structure.sql=structure.sql
//FILES elekto/tools/sqlserver/vectors.sql=vectors.sql

/** The engine for SQL Server and Azure SQL, which also runs on Babelfish. */
@NullMarked
package elekto.tools.sqlserver;

import org.jspecify.annotations.NullMarked;
