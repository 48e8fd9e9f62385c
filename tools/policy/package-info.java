//SOURCES CatalogFilters.java
//SOURCES ColumnFinder.java
//SOURCES DbObject.java
//SOURCES Enforcement.java
//SOURCES Entry.java
//SOURCES ExpressionBinder.java
//SOURCES Findings.java
//SOURCES Follower.java
//SOURCES HiddenObjects.java
//SOURCES Inventory.java
//SOURCES Lineage.java
//SOURCES Mask.java
//SOURCES Masks.java
//SOURCES Policy.java
//SOURCES QueryBinder.java
//SOURCES References.java
//SOURCES Rules.java
//SOURCES Scope.java
//SOURCES Shape.java
//SOURCES Slot.java
//SOURCES SourceBinder.java
//SOURCES SourceMasks.java
//SOURCES Spelling.java
//SOURCES StatementCheck.java
//SOURCES SystemAccess.java
//SOURCES SystemObjects.java
//SOURCES TableColumns.java
//SOURCES VisibleCatalog.java

/** What a connection's policy hides, masks and blocks. */
@NullMarked
package elekto.tools.policy;

import org.jspecify.annotations.NullMarked;
